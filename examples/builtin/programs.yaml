# builtin:programs, the six default benchmarks and six more. The expected values
# are published ones, or come from expected.py. The data is made up.
version: 1
baseline: go
fixtures:
  - {path: data/access.log, sha256: 830d57c22183c21b9e207609e0200341cbae8d6606314a27335c35a306923e9c}
  - {path: data/orders.json, sha256: abd7b1e0f59e2d51e30d25a0b70c3bc2a7c1d64c174c64e5bbe86088b18ab416}
benchmarks:
  - name: sieve
    group: compute
    params: {n: [5000]}
    expect: 669 # Are We Fast Yet
    go:     {source: go/sieve.go, function: Sieve}
    java:   {source: java/Sieve.java, function: Sieve.run}
    csharp: {source: csharp/Sieve.cs, function: Sieve.Run}
    js:     {source: js/sieve.mjs, function: sieve}

  - name: n-body
    group: compute
    params: {steps: [1000]}
    expect: -0.169087605 # the Benchmarks Game, to nine places
    tolerance: 1e-8
    go:     {source: go/nbody.go, function: NBody}
    java:   {source: java/NBody.java, function: NBody.run}
    csharp: {source: csharp/NBody.cs, function: NBody.Run}
    js:     {source: js/nbody.mjs, function: nBody}

  - name: fannkuch
    group: compute
    params: {n: [7]}
    expect: 22816 # the Benchmarks Game: checksum 228, and 16 flips at most
    go:     {source: go/fannkuch.go, function: Fannkuch}
    java:   {source: java/Fannkuch.java, function: Fannkuch.run}
    csharp: {source: csharp/Fannkuch.cs, function: Fannkuch.Run}
    js:     {source: js/fannkuch.mjs, function: fannkuch}

  - name: spectral-norm
    group: compute
    params: {n: [100]}
    expect: 1.274219991 # the Benchmarks Game, to nine places
    go:     {source: go/spectralnorm.go, function: SpectralNorm}
    java:   {source: java/SpectralNorm.java, function: SpectralNorm.run}
    csharp: {source: csharp/SpectralNorm.cs, function: SpectralNorm.Run}
    js:     {source: js/spectralnorm.mjs, function: spectralNorm}

  - name: towers
    group: compute
    params: {discs: [13]}
    expect: 8191 # Are We Fast Yet
    go:     {source: go/towers.go, function: Towers}
    java:   {source: java/Towers.java, function: Towers.run}
    csharp: {source: csharp/Towers.cs, function: Towers.Run}
    js:     {source: js/towers.mjs, function: towers}

  - name: binary-trees
    group: memory
    params: {depth: [10]}
    expect: 6142 # the Benchmarks Game: trees of 4095 and 2047 nodes
    go:     {source: go/binarytrees.go, function: BinaryTrees}
    java:   {source: java/BinaryTrees.java, function: BinaryTrees.run}
    csharp: {source: csharp/BinaryTrees.cs, function: BinaryTrees.Run}
    js:     {source: js/binarytrees.mjs, function: binaryTrees}

  - name: hash-map
    group: memory
    params: {n: [3000]}
    expect: 7479733
    go:     {source: go/keycounts.go, function: KeyCounts}
    java:   {source: java/KeyCounts.java, function: KeyCounts.run}
    csharp: {source: csharp/KeyCounts.cs, function: KeyCounts.Run}
    js:     {source: js/keycounts.mjs, function: keyCounts}

  - name: string-building
    group: memory
    params: {n: [1000]}
    expect: 39854
    go:     {source: go/htmllist.go, function: HTMLList}
    java:   {source: java/HtmlList.java, function: HtmlList.run}
    csharp: {source: csharp/HtmlList.cs, function: HtmlList.Run}
    js:     {source: js/htmllist.mjs, function: htmlList}

  # One small parser in each language, since Java and portable C# have none built in.
  - name: json
    group: memory
    params: {file: [data/orders.json]}
    expect: 38807.41
    go:     {source: go/orders.go, function: Revenue, setup: ReadOrders}
    java:   {source: java/Orders.java, function: Orders.run, setup: Orders.read}
    csharp: {source: csharp/Orders.cs, function: Orders.Run, setup: Orders.Read}
    js:     {source: js/orders.mjs, function: revenue, setup: read}

  # The last three time each runtime's standard library, whatever it is written in.
  - name: regex
    group: library
    params: {file: [data/access.log]}
    expect: 1113487
    go:     {source: go/accesslog.go, function: BytesServed, setup: ReadLog}
    java:   {source: java/AccessLog.java, function: AccessLog.run, setup: AccessLog.read}
    csharp: {source: csharp/AccessLog.cs, function: AccessLog.Run, setup: AccessLog.Read}
    js:     {source: js/accesslog.mjs, function: bytesServed, setup: read}

  - name: sha256
    group: library
    params: {file: [data/access.log]}
    expect: "830d57c22183c21b9e207609e0200341cbae8d6606314a27335c35a306923e9c"
    go:     {source: go/digest.go, function: Digest, setup: ReadBytes}
    java:   {source: java/Digest.java, function: Digest.run, setup: Digest.read}
    csharp: {source: csharp/Digest.cs, function: Digest.Run, setup: Digest.Read}
    js:     {source: js/digest.mjs, function: digest, setup: read}

  - name: sort
    group: library
    params: {n: [500, 2000, 8000]}
    expect: {n=500: 5396657493, n=2000: 87454214507, n=8000: 1396552650959}
    go:     {source: go/sorting.go, function: Sort, setup: Unsorted}
    java:   {source: java/Sorting.java, function: Sorting.run, setup: Sorting.unsorted}
    csharp: {source: csharp/Sorting.cs, function: Sorting.Run, setup: Sorting.Unsorted}
    js:     {source: js/sorting.mjs, function: sort, setup: unsorted}
