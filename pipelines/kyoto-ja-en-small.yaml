# kyoto-ja-en, scaled down for a CPU. The sentence model learns from all articles, and the systems from a twelfth.
langs: ja-en
import:
  - {format: tsv, files: ['train.ja-en.tsv*', 'validation.ja-en.tsv*', 'test.ja-en.tsv*'], workdir: pretraining}
  - {format: tsv, files: ['train.ja-en.tsv*'], every: 12}
  - {format: tsv, files: ['validation.ja-en.tsv*'], every: 3}
  - {format: tsv, files: ['test.ja-en.tsv*']}
clean:
  - &clean {keep_held_out: true,
            keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
  - {<<: *clean, workdir: pretraining}
topics:
  - {level: section, num_topics: 100}
  - {level: document, num_topics: 100}
train-mt:
  - {name: pretrained-ja-en, system: baseline, base: mini, max_tokens: 128, workdir: pretraining}
  - &continued {system: baseline, base: pretraining/models/pretrained-ja-en, optimiser: muon, learning_rate: 1.5e-3,
                max_steps: 300, batch_tokens: 4000, validate_every: 300}
  - {<<: *continued, system: side-constraints}
  - {<<: *continued, system: side-constraints, level: document}
  - {<<: *continued, system: cache}
  - {<<: *continued, system: cache, level: document}
evaluate:
  - {beam_size: 1, split: validation}
  - {beam_size: 1}
compare: [{metric: s-BLEU}, {metric: chrF}, {metric: d-BLEU}, {metric: pronouns}, {metric: consistency}]
