# The six systems of Table 4 in Dobreva, Zhou and Bawden (2020), for one language pair. Needs a GPU, and days.
# docs/recipes.md says which files the data folder must hold.
import:
  - {format: wikibio, files: ['train.*-*', 'dev.*-*', '*test.*-*']}
  - {format: wikibio-mono, files: ['monolingual/*']}
  - {format: moses, files: ['out-of-domain/*'], workdir: pretraining}
topics:
  - {level: section, num_topics: 100, alpha: 0.001, beta: 0.01}
  - {level: document, num_topics: 100, alpha: 0.001, beta: 0.01}
train-mt:
  - {name: pretrained, system: baseline, base: transformer-base, accumulate: 3, workdir: pretraining}
  - {name: out-of-domain, system: baseline, base: &base pretraining/models/pretrained, max_steps: 0}
  - {name: in-domain, system: baseline, base: *base}
  - {system: side-constraints, level: document, base: *base}
  - {system: side-constraints, level: section, base: *base}
  - {system: cache, level: document, base: *base}
  - {system: cache, level: section, base: *base}
evaluate:
compare: {baseline: in-domain, output: table-4.md}
report: {baseline: in-domain}
