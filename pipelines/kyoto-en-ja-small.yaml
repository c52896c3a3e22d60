# kyoto-en-ja, scaled down for a CPU. Models without trees learn from all articles, and the systems from a sixtieth.
langs: en-ja
import:
  - &tsv {format: tsv, langs: ja-en, files: ['test.ja-en.tsv*']}
  - {<<: *tsv, files: ['train.ja-en.tsv*'], every: 60}
  - {<<: *tsv, files: ['validation.ja-en.tsv*'], every: 3}
  - {<<: *tsv, files: ['*.ja-en.tsv*'], workdir: pretraining}
clean:
  - &clean {keep: [not-equivalent, wrong-language, conflicting-numbers, untranslated-copy, near-duplicate]}
  - {<<: *clean, workdir: pretraining}
discourse: [{parser: light}, {parser: none, workdir: pretraining}]
train-mt:
  # Which word translates which is learned sooner from short sentences.
  - {name: short, system: baseline, base: cpu-hour, max_tokens: 28, max_steps: 1000, workdir: pretraining}
  - &long {name: pretrained, system: baseline, base: short, max_tokens: 96, optimiser: muon, learning_rate: 4.0e-3,
           warmup_steps: 100, max_steps: 4000, batch_tokens: 4000, validate_every: 1000, workdir: pretraining}
  # Paragraphs take long to learn, and need no trees. The baseline gets as many steps.
  - &longer {<<: *long, name: sentences, base: pretrained, max_tokens: null, max_steps: 2500, validate_every: 1250}
  - {<<: *longer, name: paragraphs, system: para2para, form: joined}
  - &continued {system: para2para, base: pretraining/models/paragraphs, optimiser: muon, learning_rate: 5.0e-4,
                max_steps: 300, batch_tokens: 4000, validate_every: 300, form: joined}
  - {<<: *continued, system: baseline, base: pretraining/models/sentences}
  - {<<: *continued, system: rst-seq, batch_tokens: 6000}
  - {<<: *continued, system: rst-att}
  - {<<: *continued, system: rst-graph}
  - {<<: *continued, name: para2para-seed-2, seed: 2}
  - {<<: *continued, system: rst-att, name: rst-att-seed-2, seed: 2}
evaluate:
  - {beam_size: 1, split: validation}
  - {beam_size: 1}
compare:
  - {metric: d-BLEU}
  - {metric: p-BLEU}
  - {metric: chrF}
  - {metric: consistency}
  - {metric: d-BLEU, baseline: para2para}
