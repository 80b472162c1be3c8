# Save as .gitlab-ci.yml in a private project that only staff can read.
# It needs repositories.txt (one student project's name on each line), the given code in starter/,
# and the masked variable SUBMISSIONS_TOKEN, a group access token with only read_repository.
# It clones whole histories, so that earlier commits are compared too.
scan:
  image: python:3.12
  variables:
    DETECTOR: git+$CI_SERVER_URL/YOUR-GROUP/detector.git@YOUR-TAG
  rules:
    - if: $CI_PIPELINE_SOURCE == "web"
  before_script:
    - pip install --quiet "$DETECTOR"
  script:
    - |
      login='!f() { echo username=oauth2; echo "password=$SUBMISSIONS_TOKEN"; }; f'
      tr -d '\r' < repositories.txt | xargs -I {} git -c credential.helper="$login" clone \
        --quiet "$CI_SERVER_URL/$CI_PROJECT_NAMESPACE/{}" "submissions/{}"
    - detector scan submissions --starter starter --fail-if-flagged --junit detector.xml
  artifacts:
    when: always
    access: developer
    expire_in: 2 weeks
    paths:
      - detector-report
    reports:
      junit: detector.xml
