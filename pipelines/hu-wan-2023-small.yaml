# hu-wan-2023, scaled down for a CPU and TED's dev and test sets alone. Each system makes one pass over the same talks.
langs: en-de
import:
  - {format: moses, files: ['ted.dev.*'], split: train, max_documents: 16}
  - {format: moses, files: ['ted.test.*'], max_documents: 4}
discourse:
train-mt:
  - &fine-tune {system: baseline, base: google-t5/t5-small, max_epochs: 1, batch_tokens: 1500, form: joined}
  - {<<: *fine-tune, system: para2para}
  - {<<: *fine-tune, system: rst-seq, batch_tokens: 2200}
  - {<<: *fine-tune, system: rst-att}
evaluate: {beam_size: 1}
compare:
report:
