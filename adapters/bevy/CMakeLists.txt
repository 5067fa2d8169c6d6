include(../rust/Rust.cmake)
ecsuite_rust_adapter(bevy)
