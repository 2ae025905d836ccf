// Sets a list of changes: a table for each group, with what held before beside what holds now.

#let faint = rgb("#4d5866")

// A line that is too long goes on indented, so that each line of the text can be told from the next.
#let lines(words) = {
  if "\n" not in words { return words }
  set par(spacing: 0.65em)
  for line in words.split("\n") { par(hanging-indent: 1em, line) }
}

#let grid-of(cells) = table(
  columns: cells.first().len(),
  stroke: 0.4pt + luma(60%),
  inset: (x: 6pt, y: 3pt),
  align: center,
  fill: (x, y) => if x == 0 or y == 0 { luma(93%) },
  ..cells.flatten(),
)

// A row is its texts and then its grid, which stands below them in the whole width.
#let cells-of(row) = {
  let (..texts, cells) = row
  texts.map(words => table.cell(breakable: false, lines(words)))
  if cells != () {
    (table.hline(stroke: none), table.cell(colspan: texts.len(), breakable: false, grid-of(cells)))
  }
}

#let rows-table(columns, header, rows) = table(
  columns: columns,
  stroke: (x: none, y: 0.4pt + luma(75%)),
  inset: (left: 0pt, right: 10pt, y: 4pt),
  ..if header != () { (table.header(..header.map(words => text(8.5pt, faint, words))),) },
  ..rows.map(cells-of).flatten(),
)

// The subject of an example has a heading and then a situation, which need the whole width.
#let example(header, subject, old, new, cells) = block(breakable: false, above: 1.2em, {
  let (title, ..situation) = subject.split("\n")
  block(below: 0.6em, [#strong(title) \ #situation.join("; ")])
  rows-table((1fr, 1fr), header.slice(1), ((old, new, cells),))
})

#let change-list(changes) = {
  heading(changes.title)
  for group in changes.groups {
    block(above: 1.5em, below: 0.6em, sticky: true, {
      text(12pt, weight: "bold", group.title)
      if group.reason != "" { linebreak(); group.reason }
    })
    if group.rows.any(row => "\n" in row.first()) {
      for row in group.rows { example(changes.header, ..row) }
    } else if group.rows.all(row => row.at(1) == "" and row.at(2) == "") {
      rows-table(1fr, (), group.rows.map(row => (row.first(), ())))
    } else {
      rows-table((1.1fr, 0.9fr, 1.3fr), changes.header, group.rows)
    }
  }
}
