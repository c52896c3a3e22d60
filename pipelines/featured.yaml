# Both papers' systems, each fine-tuned from t5-small on English–French biographies.
langs: en-fr
extract: {dumps: ['enwiki*.xml*', 'frwiki*.xml*']}
align: {links: [fr-en.tsv], validation_size: 400, test_size: 1200}
topics:
discourse:
train-mt:
  - &tuned {system: side-constraints, base: google-t5/t5-small, max_steps: 100, validate_every: 100, batch_tokens: 2600}
  - {<<: *tuned, system: baseline, seeds: 3}
  - {<<: *tuned, system: cache}
  # A batch's tokens count context too. These sizes give each system about as many translations in a step.
  - {<<: *tuned, system: concatenation, batch_tokens: 4800}
  - &paragraphs {<<: *tuned, system: rst-att, batch_tokens: 3200}
  - {<<: *paragraphs, granularity: random-tree}
  - {<<: *paragraphs, system: para2para, seeds: 3}
evaluate: {beam_size: 1}
compare: [{metric: s-BLEU}, {metric: d-BLEU}, {metric: pronouns}, {metric: consistency}]
report:
