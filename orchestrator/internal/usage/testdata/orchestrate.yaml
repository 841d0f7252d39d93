version: 1
benchmarks:
  - name: churn
    go: {source: loads.go, function: Churn}
    java: {source: Churn.java, function: Churn.run}
    csharp: {source: Churn.cs, function: Churn.Run}
    js: {source: churn.mjs, function: churn}
  - name: copy
    params: {n: 6000}
    go: {source: loads.go, function: Copy}
  - name: leak
    params: {pages: 2000}
    go: {source: loads.go, function: Leak}
  - name: spike
    params: {pages: 10000}
    go: {source: loads.go, function: Spike}
  - name: threads
    params: {pages: 1000}
    go: {source: loads.go, function: Threads}
  - name: waited
    params: {script: "dd if=/dev/zero of=/dev/null bs=1 count=200000 status=none"}
    go: {source: loads.go, function: Shell}
  - name: left-running
    params: {script: "dd if=/dev/zero bs=32M count=1 status=none"}
    go: {source: loads.go, function: Background}
  - name: asleep
    params: {script: "sleep 0.2"}
    go: {source: loads.go, function: Shell}
