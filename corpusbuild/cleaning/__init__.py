"""Which passages are fit for a corpus: the filters, and the stage that applies them."""
