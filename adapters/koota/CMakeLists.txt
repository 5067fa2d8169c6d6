ecsuite_node_adapter(koota)
ecsuite_data(known.txt known/koota.txt)
