ecsuite_java_adapter(artemis)

if(TARGET adapter_artemis)
  ecsuite_java_launcher(artemis+delayed artemis --delayed)
endif()
