# For differences of a percent or two: up to half a minute per contender.
warmup_mode: adaptive
warmup_iterations: 200
warmup_timeout: 10s
target_cv_pct: 2
processes: 8
max_processes: 60
samples: 100
min_samples: 3
sample_time: 5ms
process_time: 4s
target_width_pct: 0.75
budget: 20s
timeout: 5m
schedule: paired
outliers: iqr
margin_pct: 2
