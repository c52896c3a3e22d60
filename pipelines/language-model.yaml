# A small chat model as it comes, with an adapter, and with an adapter and context. Sized for one core.
# The data folder is NTREX-128's.
langs: en-fr
import:
  format: moses
  files: ['newstest2019-src.eng.*', 'newstest2019-ref.fra.*']
  document_ids: DOCUMENT_IDS.tsv
  every: 2
  split: auto
train-mt:
  - &tuned {name: tuned, system: baseline, base: HuggingFaceTB/SmolLM2-135M-Instruct, lora: true, max_epochs: 1,
            learning_rate: 1.0e-3, warmup_steps: 5, batch_tokens: 1500}
  - {<<: *tuned, name: tuned-previous, context: previous, batch_tokens: 3500}
evaluate:
  - {base: HuggingFaceTB/SmolLM2-135M-Instruct, name: untuned, beam_size: 1}
  - {model: tuned, beam_size: 1}
  - {model: tuned-previous, beam_size: 1}
compare:
  - {metric: chrF, baseline: untuned}
  - {metric: chrF, baseline: tuned}
