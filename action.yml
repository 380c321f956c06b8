name: walkbake
description: Fail a pull request that breaks a 2D game's levels
branding:
  icon: map
  color: green
inputs:
  maps:
    description: The world file, level files or folders to check, one a line
    required: true
  arguments:
    description: Further flags for walkbake, such as --strict
    default: ''
  base:
    description: >-
      The hash or branch that walkbake diff compares with; by default a pull request's base.
      With none, and outside a pull request, it runs walkbake check.
    default: ''
  version:
    description: The tag of the release to run; by default that of the commit that the action is used at
    default: ''
  token:
    description: For downloading that release
    default: ${{ github.token }}
outputs:
  sarif:
    description: The findings as a SARIF file, for github/codeql-action/upload-sarif
    value: ${{ steps.check.outputs.sarif }}
  pictures:
    description: If it fails, a folder with a picture of each finding, for actions/upload-artifact
    value: ${{ steps.check.outputs.pictures }}
runs:
  using: composite
  steps:
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/action/check.sh"
      env:
        MAPS: ${{ inputs.maps }}
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ inputs.base }}
        VERSION: ${{ inputs.version }}
        GH_TOKEN: ${{ inputs.token }}
        ACTION_REPOSITORY: ${{ github.action_repository || github.repository }}
