# Gates a port on every push. Copy this into .gitlab-ci.yml, and change the lines marked "yours".
# It takes rigproof to be a git submodule at tools/rigproof.
variables:
  GIT_SUBMODULE_STRATEGY: normal
  ASSETS: assets tools/rigproof/fixtures/dragonbones # yours
  PORT: ./build/my-adapter # yours
  KNOWN: known-failures.txt # yours

rigproof-check:
  image: node:20-bookworm
  parallel: 4
  script:
    - make my-adapter # yours
    # The merge gives the verdict. A shard that writes no report fails it too.
    - >
      tools/rigproof/scripts/check $ASSETS --port "$PORT" --tolerance float32
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
      || test -f "shards/$CI_NODE_INDEX/report.json"
  artifacts:
    paths: [shards]

rigproof-merge:
  image: node:20-bookworm
  needs: [rigproof-check]
  script:
    - tools/rigproof/scripts/setup
    - tools/rigproof/build/rigproof merge shards/* --expect "$KNOWN" --out report
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml
