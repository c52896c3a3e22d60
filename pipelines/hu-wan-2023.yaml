# Tables 2 and 3 of Hu and Wan (2023), and their section 4.4. Needs a GPU, and weeks.
# docs/recipes.md says which files the data folder must hold.
langs: en-de
import:
  - {workdir: ted, format: moses, files: ['ted.*']}
  - {workdir: news, format: moses, files: ['news.*']}
  - {workdir: europarl, format: moses, files: ['europarl.*']}
discourse: [{workdir: ted}, {workdir: news}, {workdir: europarl}]
train-mt:
  - &ted {workdir: ted, preset: mbart25, form: joined, system: baseline}
  - {<<: *ted, system: para2para}
  - {<<: *ted, system: rst-seq}
  - {<<: *ted, system: rst-att}
  - {<<: *ted, system: rst-att, granularity: six-levels}
  - {<<: *ted, system: rst-att, granularity: three-levels}
  - {<<: *ted, system: rst-att, granularity: equal-division}
  - {<<: *ted, system: rst-graph}
  - &news {workdir: news, preset: mbart25, form: joined, system: baseline}
  - {<<: *news, system: para2para}
  - {<<: *news, system: rst-seq}
  - {<<: *news, system: rst-att}
  - {<<: *news, system: rst-att, granularity: six-levels}
  - {<<: *news, system: rst-att, granularity: three-levels}
  - {<<: *news, system: rst-att, granularity: equal-division}
  - {<<: *news, system: rst-graph}
  - &europarl {workdir: europarl, preset: mbart25, form: joined, warmup_steps: 2500, system: baseline}
  - {<<: *europarl, system: para2para}
  - {<<: *europarl, system: rst-seq}
  - {<<: *europarl, system: rst-att}
evaluate:
  - {workdir: ted, beam_size: 5}
  - {workdir: news, beam_size: 5}
  - {workdir: europarl, beam_size: 5}
compare: [{workdir: ted}, {workdir: news}, {workdir: europarl}]
report: [{workdir: ted}, {workdir: news}, {workdir: europarl}]
