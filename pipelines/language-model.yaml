# A small chat model as it comes, with an adapter, and with an adapter and context. For a CPU with bf16.
# The data folder is NTREX-128's: news in 123 documents.
langs: en-fr
import:
  format: moses
  files: ['newstest2019-src.eng.*', 'newstest2019-ref.fra.*']
  document_ids: DOCUMENT_IDS.tsv
  split: auto
