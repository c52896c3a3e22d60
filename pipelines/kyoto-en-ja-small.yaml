# kyoto-en-ja, scaled down for a CPU. The sentence model learns from all articles, and the systems from a thirtieth.
langs: en-ja
import:
  - &tsv {format: tsv, langs: ja-en, files: ['test.ja-en.tsv*']}
  - {<<: *tsv, files: ['train.ja-en.tsv*'], every: 30}
  - {<<: *tsv, files: ['validation.ja-en.tsv*'], every: 3}
  - {<<: *tsv, files: ['train.ja-en.tsv*', 'validation.ja-en.tsv*', 'test.ja-en.tsv*'], workdir: pretraining}
clean:
  - &clean {keep_held_out: true,
            keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
  - {<<: *clean, workdir: pretraining}
discourse:
train-mt:
  - {name: pretrained-en-ja, system: baseline, base: mini, max_tokens: 128, workdir: pretraining}
  - &continued {system: baseline, base: pretraining/models/pretrained-en-ja, optimiser: muon, learning_rate: 1.5e-3,
                max_steps: 300, batch_tokens: 4000, validate_every: 300}
  - {<<: *continued, system: para2para}
  - {<<: *continued, system: rst-seq}
  - {<<: *continued, system: rst-att}
  - {<<: *continued, system: rst-graph}
evaluate:
  - {beam_size: 1, keep_dropped: true, split: validation}
  - {beam_size: 1, keep_dropped: true}
compare: [{metric: d-BLEU}, {metric: p-BLEU}, {metric: chrF}, {metric: consistency}]
