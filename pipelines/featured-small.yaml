# featured, scaled down. Its trees are over whole sentences, since parsing would take as long as all the rest.
langs: en-fr
extract: {dumps: ['enwiki*.xml*', 'frwiki*.xml*']}
align: {links: [fr-en.tsv], validation_size: 250, test_size: 600}
topics:
discourse: {parser: sentences}
train-mt:
  - &tuned {system: side-constraints, base: google-t5/t5-small, max_steps: 40, validate_every: 40, batch_tokens: 1300}
  - {<<: *tuned, system: baseline, seeds: 3}
  - {<<: *tuned, system: cache}
  # A batch's tokens count context too. These sizes give each system about as many translations in a step.
  - {<<: *tuned, system: concatenation, batch_tokens: 2400}
  - &paragraphs {<<: *tuned, system: rst-att, batch_tokens: 1600}
  - {<<: *paragraphs, granularity: random-tree}
  - {<<: *paragraphs, system: para2para, seeds: 3}
evaluate: {beam_size: 1}
compare: [{metric: s-BLEU}, {metric: d-BLEU}, {metric: pronouns}, {metric: consistency}]
report:
