# Gates a port on every push. Copy this into .gitlab-ci.yml, and change the lines marked "yours".
# It takes rigproof to be a git submodule at tools/rigproof, and gets the program again only when that changes.
rigproof:
  image: node:20-bookworm
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    # The address of rigproof's release downloads. Without it, or without a release of these sources, they are built.
    RIGPROOF_RELEASES: ''
    RIGPROOF_CACHE: $CI_PROJECT_DIR/.rigproof/cache
  cache:
    key: rigproof
    paths: [.rigproof]
    when: always
  script:
    - tools/rigproof/scripts/provide .rigproof/program "$RIGPROOF_RELEASES"
    - make my-adapter # yours
    # The second line is yours.
    - >-
      .rigproof/program/bin/rigproof check --out report
      assets --fixtures dragonbones --port ./build/my-adapter --tolerance float32 --expect known-failures.txt
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml
