ecsuite_rust_adapter(freecs dynamic)
