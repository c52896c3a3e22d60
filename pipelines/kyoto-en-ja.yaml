# The systems of Hu and Wan (2023) on NICT's Kyoto articles, from English, which the parser knows. Needs a GPU.
# Each goes on from one sentence model for as many steps, and so does the baseline.
langs: en-ja
import: {format: tsv, langs: ja-en, files: ['*.ja-en.tsv*']}
# The translations are professional, so the slow filters have little to find. Held-out text must leave train.
clean: {keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
discourse:
train-mt:
  - {name: pretrained, system: baseline, base: transformer-base, dropout: 0.3, average: 5}
  - &continued {system: baseline, base: pretrained, learning_rate: 2.0e-4, batch_tokens: 16000, max_steps: 10000,
                patience: 20, form: joined}
  - {<<: *continued, system: para2para}
  - {<<: *continued, system: rst-seq, batch_tokens: 24000}
  - {<<: *continued, system: rst-att}
  - {<<: *continued, system: rst-graph}
evaluate:
compare: [{metric: d-BLEU}, {metric: p-BLEU}, {metric: chrF}, {metric: consistency}]
report:
