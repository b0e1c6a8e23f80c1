name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

defaults:
  run:
    shell: bash

env:
  TARBALL: create-codex-agents.tgz

jobs:
  # The only job that runs the project's code and its dependencies, so it can neither write nor publish.
  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - name: Check the tag against the version and the changelog
        run: |
          version=$(node -p 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version."
            exit 1
          fi
          awk -v version="$version" '/^## / { inside = ($2 == version); next } inside' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          if ! grep -q . "$RUNNER_TEMP/notes.md"; then
            echo "::error::CHANGELOG.md has nothing under \"## $version\"."
            exit 1
          fi
      - name: Let Codex's sandbox create user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - name: Pack
        run: |
          # npm refuses provenance unless the package names the repository that built it.
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          mv "$(npm pack --silent)" "$RUNNER_TEMP/$TARBALL"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            ${{ runner.temp }}/${{ env.TARBALL }}
            ${{ runner.temp }}/notes.md
          if-no-files-found: error

  github:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" "$TARBALL" --verify-tag --title "$GITHUB_REF_NAME" --notes-file notes.md

  npm:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      # npm knows this workflow as the package's trusted publisher, so there is no token.
      - name: Publish
        run: |
          # A package can be given a trusted publisher only once it exists.
          answer=$(npm view create-codex-agents version 2>&1) || true
          if [[ $answer == *E404* ]]; then
            echo "::notice::Publish the first version by hand, from the release's tarball. See CONTRIBUTING.md."
            exit 0
          fi
          npm publish "./$TARBALL" --provenance --access public
