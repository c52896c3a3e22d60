# kyoto-ja-en, scaled down for a CPU. The sentence model learns from all articles, and the systems from a twelfth.
langs: ja-en
import:
  - {format: tsv, files: ['*.ja-en.tsv*'], workdir: pretraining}
  - {format: tsv, files: ['train.ja-en.tsv*'], every: 12}
  - {format: tsv, files: ['validation.ja-en.tsv*'], every: 3}
  - {format: tsv, files: ['test.ja-en.tsv*']}
clean:
  - &clean {keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
  - {<<: *clean, workdir: pretraining}
topics:
  - {level: section, num_topics: 100}
  - {level: document, num_topics: 100}
train-mt:
  # Which word translates which is learned sooner from short sentences.
  - {name: short, system: baseline, base: cpu-hour, max_tokens: 28, max_steps: 1000, workdir: pretraining}
  - {name: pretrained, system: baseline, base: short, max_tokens: 96, optimiser: muon, learning_rate: 4.0e-3,
     warmup_steps: 100, max_steps: 4000, batch_tokens: 4000, validate_every: 1000, patience: 8, workdir: pretraining}
  - &continued {system: baseline, base: pretraining/models/pretrained, optimiser: muon, learning_rate: 5.0e-4,
                max_steps: 300, batch_tokens: 4000, validate_every: 300}
  - {<<: *continued, system: side-constraints}
  - {<<: *continued, system: side-constraints, level: document}
  - {<<: *continued, system: cache}
  - {<<: *continued, system: cache, level: document}
  - {<<: *continued, name: baseline-seed-2, seed: 2}
  - {<<: *continued, system: side-constraints, name: side-constraints-seed-2, seed: 2}
evaluate:
  - {beam_size: 1, split: validation}
  - {beam_size: 1}
compare: [{metric: s-BLEU}, {metric: chrF}, {metric: d-BLEU}, {metric: pronouns}, {metric: consistency}]
