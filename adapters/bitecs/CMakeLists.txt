ecsuite_node_adapter(bitecs)
ecsuite_data(known.txt known/bitecs.txt)

ecsuite_pipe_launcher(bitecs+versioned [[exec node "$peers/bitecs/adapter.mjs" --versioned]])
ecsuite_data(known-versioned.txt known/bitecs+versioned.txt)
