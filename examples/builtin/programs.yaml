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
    java:   {sources: java, function: Sieve.run}
    csharp: {sources: csharp, function: Sieve.Run}
    js:     {source: js/sieve.mjs, function: sieve}
    rust:   {source: rust/sieve.rs, function: sieve}

  - name: n-body
    group: compute
    params: {steps: [1000]}
    expect: -0.169087605 # the Benchmarks Game, to nine places
    tolerance: 1e-8
    go:     {source: go/nbody.go, function: NBody}
    java:   {sources: java, function: NBody.run}
    csharp: {sources: csharp, function: NBody.Run}
    js:     {source: js/nbody.mjs, function: nBody}
    rust:   {source: rust/nbody.rs, function: n_body}

  - name: fannkuch
    group: compute
    params: {n: [7]}
    expect: 22816 # the Benchmarks Game: checksum 228, and 16 flips at most
    go:     {source: go/fannkuch.go, function: Fannkuch}
    java:   {sources: java, function: Fannkuch.run}
    csharp: {sources: csharp, function: Fannkuch.Run}
    js:     {source: js/fannkuch.mjs, function: fannkuch}
    rust:   {source: rust/fannkuch.rs, function: fannkuch}

  - name: spectral-norm
    group: compute
    params: {n: [100]}
    expect: 1.274219991 # the Benchmarks Game, to nine places
    go:     {source: go/spectralnorm.go, function: SpectralNorm}
    java:   {sources: java, function: SpectralNorm.run}
    csharp: {sources: csharp, function: SpectralNorm.Run}
    js:     {source: js/spectralnorm.mjs, function: spectralNorm}
    rust:   {source: rust/spectralnorm.rs, function: spectral_norm}

  - name: towers
    group: compute
    params: {discs: [13]}
    expect: 8191 # Are We Fast Yet
    go:     {source: go/towers.go, function: Towers}
    java:   {sources: java, function: Towers.run}
    csharp: {sources: csharp, function: Towers.Run}
    js:     {source: js/towers.mjs, function: towers}
    rust:   {source: rust/towers.rs, function: towers}

  - name: binary-trees
    group: memory
    params: {depth: [10]}
    expect: 6142 # the Benchmarks Game: trees of 4095 and 2047 nodes
    go:     {source: go/binarytrees.go, function: BinaryTrees}
    java:   {sources: java, function: BinaryTrees.run}
    csharp: {sources: csharp, function: BinaryTrees.Run}
    js:     {source: js/binarytrees.mjs, function: binaryTrees}
    rust:   {source: rust/binarytrees.rs, function: binary_trees}

  - name: hash-map
    group: memory
    params: {n: [3000]}
    expect: 7479733
    go:     {source: go/keycounts.go, function: KeyCounts}
    java:   {sources: java, function: KeyCounts.run}
    csharp: {sources: csharp, function: KeyCounts.Run}
    js:     {source: js/keycounts.mjs, function: keyCounts}
    rust:   {source: rust/keycounts.rs, function: key_counts}

  - name: string-building
    group: memory
    params: {n: [1000]}
    expect: 39854
    go:     {source: go/htmllist.go, function: HTMLList}
    java:   {sources: java, function: HtmlList.run}
    csharp: {sources: csharp, function: HtmlList.Run}
    js:     {source: js/htmllist.mjs, function: htmlList}
    rust:   {source: rust/htmllist.rs, function: html_list}

  # One small parser in each language, since Java and portable C# have none built in.
  - name: json
    group: memory
    params: {file: [data/orders.json]}
    expect: 38807.41
    go:     {source: go/orders.go, function: Revenue, setup: ReadOrders}
    java:   {sources: java, function: Orders.run, setup: Orders.read}
    csharp: {sources: csharp, function: Orders.Run, setup: Orders.Read}
    js:     {source: js/orders.mjs, function: revenue, setup: read}
    rust:   {source: rust/orders.rs, function: revenue, setup: read}

  # The last three time each runtime's standard library, whatever it is written in.
  # Rust's has no regular expressions and no SHA-256.
  - name: regex
    group: library
    params: {file: [data/access.log]}
    expect: 1113487
    go:     {source: go/accesslog.go, function: BytesServed, setup: ReadLog}
    java:   {sources: java, function: AccessLog.run, setup: AccessLog.read}
    csharp: {sources: csharp, function: AccessLog.Run, setup: AccessLog.Read}
    js:     {source: js/accesslog.mjs, function: bytesServed, setup: read}

  - name: sha256
    group: library
    params: {file: [data/access.log]}
    expect: "830d57c22183c21b9e207609e0200341cbae8d6606314a27335c35a306923e9c"
    go:     {source: go/digest.go, function: Digest, setup: ReadBytes}
    java:   {sources: java, function: Digest.run, setup: Digest.read}
    csharp: {sources: csharp, function: Digest.Run, setup: Digest.Read}
    js:     {source: js/digest.mjs, function: digest, setup: read}

  - name: sort
    group: library
    params: {n: [500, 2000, 8000]}
    expect: {n=500: 5396657493, n=2000: 87454214507, n=8000: 1396552650959}
    go:     {source: go/sorting.go, function: Sort, setup: Unsorted}
    java:   {sources: java, function: Sorting.run, setup: Sorting.unsorted}
    csharp: {sources: csharp, function: Sorting.Run, setup: Sorting.Unsorted}
    js:     {source: js/sorting.mjs, function: sort, setup: unsorted}
    rust:   {source: rust/sorting.rs, function: sort, setup: unsorted}
