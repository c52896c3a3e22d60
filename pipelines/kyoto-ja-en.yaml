# The systems of Dobreva, Zhou and Bawden (2020) on NICT's Kyoto articles. Needs a GPU.
# Each goes on from one sentence model for as many steps, and so does the baseline.
langs: ja-en
import: {format: tsv, files: ['*.ja-en.tsv*']}
# The translations are professional, so the slow filters have little to find. Held-out text must leave train.
clean: {keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
topics:
  - {level: section, num_topics: 100}
  - {level: document, num_topics: 100}
train-mt:
  - {name: pretrained, system: baseline, base: transformer-base, dropout: 0.3, average: 5}
  - &continued {system: baseline, base: pretrained, learning_rate: 2.0e-4, batch_tokens: 16000, max_steps: 5000,
                patience: 10}
  - {<<: *continued, system: side-constraints}
  - {<<: *continued, system: side-constraints, level: document}
  - {<<: *continued, system: cache}
  - {<<: *continued, system: cache, level: document}
evaluate:
compare: [{metric: s-BLEU}, {metric: chrF}, {metric: d-BLEU}, {metric: pronouns}, {metric: consistency}]
report:
