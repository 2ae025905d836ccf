#import "changes.typ": change-list
#import "scene.typ": page-number, sheet-page, use-our-font

#let data = json(bytes(sys.inputs.data))
#show: use-our-font.with(data)

#let ink = rgb("#1c2430")
#let faint = rgb("#4d5866")

#set text(10pt, ink)
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 40pt, foreground: page-number)
#show heading: set text(15pt)
#show heading: set block(above: 1.4em, below: 0.7em)
#show outline.entry: set block(above: 0.9em)

// The page numbers in the charts count on this being one page, so long contents are made smaller.
#page(foreground: none, layout(room => {
  let front = block(width: room.width, {
    v(room.height / 10)
    text(30pt, weight: "bold", data.title)
    parbreak()
    text(12pt, faint, data.version)
    v(1.5em)
    outline(title: data.contents)
    v(2em)
    data.guide
  })
  place(scale(calc.min(1, room.height / measure(front).height) * 100%, origin: top + left, reflow: true, front))
}))

#if data.changes != none { change-list(data.changes) }

// A chart draws its own title. These headings are only for the contents.
#let unseen-heading(title, level) = place(hide(heading(level: level, title)))

#for chart in data.charts {
  for (index, sheet) in chart.sheets.enumerate() {
    sheet-page(sheet, before: {
      if index == 0 { unseen-heading(chart.title, 1) }
      for title in sheet.tables { unseen-heading(title, 2) }
    })
  }
}

#let facts(given) = table(
  columns: range(given.rows.first().len()).map(column => if column == given.wide_column { 1fr } else { auto }),
  stroke: (x: none, y: 0.4pt + luma(75%)),
  inset: (left: 0pt, right: 14pt, y: 4pt),
  ..if given.header != () { (table.header(..given.header.map(strong)),) },
  ..given.rows.flatten(),
)

#for section in data.sections {
  heading(section.title)
  for given in section.tables {
    // A short table is not parted by a page break.
    block(breakable: given.wide_column != none or given.rows.len() > 20, facts(given))
  }
}
