# For an adapter on any family. Untuned.
learning_rate: 3.0e-4
batch_tokens: 4000
warmup_steps: 100
max_steps: 10000
max_epochs: 3
validate_every: 250
label_smoothing: 0.0
max_tokens: 512
