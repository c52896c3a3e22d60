# A small chat model as it comes, with an adapter, with an adapter and context, and with an adapter from more text.
# Sized for a CPU. The data folder has NTREX-128 in ntrex/, and newstest2013/en-fr.en and en-fr.fr.
langs: en-fr
import:
  - &ntrex {format: moses, files: ['ntrex/newstest2019-src.eng.*', 'ntrex/newstest2019-ref.fra.*'],
            document_ids: ntrex/DOCUMENT_IDS.tsv, every: 2, split: auto}
  - {<<: *ntrex, workdir: more}
  - {format: moses, files: ['newstest2013/en-fr.en*', 'newstest2013/en-fr.fr*'], split: train, workdir: more}
train-mt:
  - &tuned {name: tuned, system: baseline, base: HuggingFaceTB/SmolLM2-135M-Instruct, lora: true, max_epochs: 1,
            learning_rate: 1.0e-3, warmup_steps: 5, batch_tokens: 1500}
  - {<<: *tuned, name: tuned-previous, context: previous, batch_tokens: 3500}
  - {<<: *tuned, name: tuned-longer, workdir: more}
evaluate:
  - {base: HuggingFaceTB/SmolLM2-135M-Instruct, name: untuned, beam_size: 1}
  - {model: tuned, beam_size: 1}
  - {model: tuned-previous, beam_size: 1}
  - {base: more/models/tuned-longer, beam_size: 1}
compare:
  - {metric: chrF, baseline: untuned}
  - {metric: chrF, baseline: tuned}
