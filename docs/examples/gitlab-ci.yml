# A .gitlab-ci.yml for a library that has ecsuite as a submodule at ecsuite/. See docs/pipelines.md.
#
# Make ECSUITE_TOKEN a masked, protected variable that holds an access token with write_repository,
# and set its environment scope to ecsuite-history. Without a scope, GitLab gives it to every job.

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

stages: [measure, report]

variables:
  GIT_SUBMODULE_STRATEGY: normal
  ADAPTER: mylib=./build/mylib.so

default:
  image: buildpack-deps:bookworm
  before_script:
    - ecsuite/scripts/setup

.measure:
  stage: measure
  before_script:
    # An adapter's output is published, and GitLab masks variables only in the job's log.
    - |
      if [ -n "${ECSUITE_TOKEN:+set}" ]; then
        echo "ECSUITE_TOKEN would reach the adapter. Set its environment scope to ecsuite-history."
        exit 2
      fi
    - ecsuite/scripts/setup
    - cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
    - cmake --build build
  artifacts:
    when: always
    paths: [out/results]
    reports:
      junit: out/results/*.xml

check:
  extends: .measure
  parallel: 2
  script:
    - ecsuite/scripts/ci check "$ADAPTER" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"

bench:
  extends: .measure
  script:
    - ecsuite/scripts/ci count "$ADAPTER"
    # Of a timed run, the gate needs only the memory.
    - ecsuite/scripts/ci bench "$ADAPTER" recs arrays ${CI_MERGE_REQUEST_IID:+--workload memory}

gate:
  stage: report
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: always
  script:
    # This URL holds the job's own token, which can read the history.
    - ECSUITE_REMOTE=$CI_REPOSITORY_URL ecsuite/scripts/ci gate
  artifacts:
    when: always
    expose_as: ecsuite
    paths: [out/results/comparison.md]

# The only job that is given ECSUITE_TOKEN. It neither builds nor loads an adapter.
pages:
  stage: report
  environment: { name: ecsuite-history, action: access }
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  variables:
    ECSUITE_REMOTE: $CI_PROJECT_URL.git
    ECSUITE_SITE: public
  script:
    - ecsuite/scripts/ci publish
  artifacts:
    paths: [public]
