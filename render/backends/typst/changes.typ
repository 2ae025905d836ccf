// Sets a list of changes: a table of three columns for each group.

#let faint = rgb("#4d5866")

#let change-list(changes) = {
  heading(changes.title)
  for group in changes.groups {
    block(above: 1.5em, below: 0.6em, sticky: true, {
      text(12pt, weight: "bold", group.title)
      if group.reason != "" { linebreak(); group.reason }
    })
    let is-a-list = group.rows.all(row => row.at(1) == "" and row.at(2) == "")
    table(
      columns: if is-a-list { 1fr } else { (1.15fr, 1fr, 1fr) },
      stroke: (x: none, y: 0.4pt + luma(75%)),
      inset: (left: 0pt, right: 10pt, y: 4pt),
      ..if not is-a-list { (table.header(..changes.header.map(words => text(8.5pt, faint, words))),) },
      ..group.rows.map(row => if is-a-list { row.first() } else { row }).flatten().map(table.cell.with(breakable: false)),
    )
  }
}
