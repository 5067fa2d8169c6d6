# A .gitlab-ci.yml for a library that has ecsuite as a submodule at ecsuite/. See docs/ci.md.
#
# Make ECSUITE_TOKEN a masked, protected variable that holds an access token with write_repository.
# Being protected, it never reaches the pipeline of a merge request from an unprotected branch.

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
    - ecsuite/scripts/ci bench "$ADAPTER" recs arrays

gate:
  stage: report
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      when: always
  script:
    - ecsuite/scripts/ci gate
  artifacts:
    when: always
    expose_as: ecsuite
    paths: [out/results/comparison.md]

pages:
  stage: report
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
