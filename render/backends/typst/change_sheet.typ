#import "changes.typ": change-list
#import "scene.typ": page-number, sheet-page, use-our-font

#let data = json(bytes(sys.inputs.data))
#show: use-our-font.with(data)

// The booklet counts on its list of changes taking as many pages as it does here.
#set text(10pt, rgb("#1c2430"))
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 40pt, foreground: page-number)
#show heading: set text(15pt)
#show heading: set block(above: 1.4em, below: 0.7em)

#change-list(data.changes)
#for sheet in data.sheets {
  sheet-page(sheet)
}
