name: Bug report
description: A unit, a command or the viewer does something wrong.
labels: [bug]
body:
  - type: markdown
    attributes:
      value: |
        If the bug shows in a match, attach it, as small as you can make it:

        ```sh
        arena shrink fight.rpl --where 'stuck >= 5' -o small.rpl
        arena report small.rpl --round 12 --unit 0 --note "It should have attacked." -o report.zip
        ```

        For a hang or a crash, leave out `--where`. `docs/bug-reports.md` goes through an example.
        The zip holds no paths or user names, and no strategy source unless you add `--with-source`.
  - type: textarea
    id: what
    attributes:
      label: What happened, and what did you expect?
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Paste the Markdown from `arena report` and drop the zip here. GitHub refuses a bare `.rpl`.
  - type: textarea
    id: command
    attributes:
      label: The command and its output
      description: For a bug that needs no replay. Add the scenario if the command reads one.
      render: console
  - type: input
    id: versions
    attributes:
      label: Versions
      description: What `arena --version` and `node --version` print, your system, and for the viewer your browser.
    validations:
      required: true
