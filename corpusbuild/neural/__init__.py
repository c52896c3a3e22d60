"""What every neural model needs: devices, loading, batches and the training loop."""
