// Sets a scene. Whatever users have written comes as strings in JSON, and is never read as code.

#let use-our-font(data, body) = {
  set document(title: data.title, date: none)
  set text(font: data.font, lang: data.lang, ligatures: false, hyphenate: false)
  body
}

#let line-of-words(words) = {
  let line = text(
    size: words.size * 1pt,
    fill: rgb(words.colour),
    dir: if words.right_to_left { rtl } else { ltr },
    // Exact widths were measured letter by letter. Right to left, typst 0.15 fails without kerning.
    kerning: not words.exact,
    top-edge: "baseline",
    bottom-edge: "baseline",
    text(weight: "bold", words.bold) + words.regular,
  )
  if words.exact {
    return box(width: words.width * 1pt + 100pt, line)
  }
  // The width was a guess: what comes out wider is squeezed into it.
  context {
    let room = words.width * 1pt
    let width = measure(line).width
    let squeeze = calc.min(1, room / calc.max(width, 1pt))
    let indent = if words.centred { (room - width * squeeze) / 2 } else { 0pt }
    move(dx: indent, scale(x: squeeze * 100%, origin: left, box(width: width + 0.5pt, line)))
  }
}

#let draw-scene(scene) = box(width: scene.width * 1pt, height: scene.height * 1pt, {
  place(image(bytes(scene.outlines), format: "svg", width: 100%, height: 100%))
  for words in scene.words {
    place(top + left, dx: words.x * 1pt, dy: words.y * 1pt, line-of-words(words))
  }
})

#let page-number = context place(
  bottom + right, dx: -24pt, dy: -14pt, text(9pt, rgb("#4d5866"), counter(page).display()),
)

#let sheet-page(sheet, before: none) = page(
  width: sheet.width * 1pt,
  height: sheet.height * 1pt,
  margin: 0pt,
  footer: none,
  {
    before
    place(top + left, dx: sheet.left * 1pt, dy: sheet.top * 1pt, draw-scene(sheet.scene))
  },
)
