# For a pretrained T5 model, whose weights are on a larger scale than the other families'.
learning_rate: 3.0e-4
batch_tokens: 3000
warmup_steps: 200
max_steps: 20000
max_epochs: 5
validate_every: 500
# T5 was trained without. Its logits are so far apart that smoothing would be most of the loss.
label_smoothing: 0.0
