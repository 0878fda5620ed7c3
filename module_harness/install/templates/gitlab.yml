@name:
  image: python:3.13
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH
  inherit:
    default: [tags]
  variables:
    MODULE_HARNESS_SOURCE: @source
    PROJECT_FOLDER: @folder
    # --since needs the merge base.
    GIT_DEPTH: "0"
  cache:
    key: @name
    paths: [.cache/module-harness]
  before_script:
    - pip install "$MODULE_HARNESS_SOURCE"
  script:
    - |
      # A branch or a merge request answers only for what it changed.
      set -- "$PROJECT_FOLDER" --cache-dir .cache/module-harness
      if [ "$CI_COMMIT_BRANCH" != "$CI_DEFAULT_BRANCH" ]; then
        git fetch --quiet origin "${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}"
        set -- "$@@" --since FETCH_HEAD
      fi
      module-harness check "$@@" --format gitlab > gl-code-quality-report.json || true
      module-harness check "$@@"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
