# From scratch, in about an hour on one core. It sees less than one pass of a large corpus, so it has no dropout.
architecture: {width: 128, layers: 3, heads: 4, feed_forward: 512, vocabulary: 6000, dropout: 0.0, copying: 3}
optimiser: muon
learning_rate: 7.0e-3
batch_tokens: 4000
warmup_steps: 150
max_steps: 4500
max_epochs: 100
validate_every: 750
