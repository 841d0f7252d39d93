# Balances waiting against precision: about six seconds per contender.
warmup_mode: adaptive
warmup_iterations: 100
warmup_timeout: 3s
target_cv_pct: 5
processes: 5
max_processes: 30
samples: 70
min_samples: 3
sample_time: 5ms
process_time: 2s
target_width_pct: 1.5
budget: 6s
timeout: 60s
schedule: paired
outliers: iqr
margin_pct: 2
