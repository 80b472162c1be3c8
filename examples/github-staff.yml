# Save as .github/workflows/detector.yml in a private repository that only staff can read.
# It needs repositories.txt (one student repository's name on each line), the given code in starter/,
# and the repository secret SUBMISSIONS_TOKEN, with read-only access to their contents.
# It uses plain git, so the repositories may come from Classroom 50, GitHub Classroom or a script.
# It clones whole histories, so that earlier commits are compared too.
name: Scan the class

on: workflow_dispatch

permissions:
  contents: read

jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Clone the submissions
        env:
          TOKEN: ${{ secrets.SUBMISSIONS_TOKEN }}
        run: |
          # shellcheck disable=SC2016
          login='!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f'
          tr -d '\r' < repositories.txt | xargs -I {} git -c credential.helper="$login" clone \
            --quiet "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY_OWNER/{}" "submissions/{}"

      - uses: YOUR-ORG/detector@YOUR-TAG
        with:
          command: scan
          path: submissions
          starter: starter

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: detector-report
          path: detector-report
          retention-days: 14
