# For all the weights of a causal language model. Untuned.
learning_rate: 2.0e-5
batch_tokens: 4000
warmup_steps: 100
max_steps: 10000
max_epochs: 2
validate_every: 250
label_smoothing: 0.0
max_tokens: 512
