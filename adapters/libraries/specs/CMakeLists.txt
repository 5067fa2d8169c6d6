ecsuite_rust_adapter(specs)
