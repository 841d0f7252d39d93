# Real libraries, whose compilers need seconds. lib and node_modules are fetched by the accuracy benchmark.
version: 1
baseline: go
benchmarks:
  - name: json
    params: {orders: [200]}
    expect: 1200 # orders times the sum of the three quantities
    go:     {source: libraries.go, setup: NewJSON, function: ParseJSON}
    java:   {source: Libraries.java, classpath: [lib/*.jar], setup: newJson, function: parseJson}
    csharp: {source: Libraries.cs, setup: Libraries.NewJson, function: Libraries.ParseJson}

  - name: xml
    params: {orders: [200]}
    expect: 1200
    go:   {source: libraries.go, setup: NewXML, function: ParseXML}
    java: {source: Libraries.java, classpath: [lib/*.jar], setup: newXml, function: parseXml}

  - name: source-code
    params: {functions: [100]}
    expect: 100
    go: {source: libraries.go, setup: NewSource, function: ParseSource}
    js: {source: libraries.mjs, setup: newSource, function: parseSource}
