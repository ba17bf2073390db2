#let report = json(bytes(sys.inputs.report))
#let accent = rgb("#0072b2")

#set document(title: report.title)
#set text(font: ("Libertinus Serif", "IPAexGothic", "DejaVu Sans"), size: 10.5pt, ligatures: false)
#set page(paper: "a4", margin: 2cm, footer: context text(7.5pt, fill: luma(90))[
  #report.footer #h(1fr) #counter(page).display("1 of 1", both: true)
])
#set heading(numbering: (..levels) => if levels.pos().len() < 3 { numbering("1.1", ..levels) })
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(fill: accent)
#show figure.caption: set text(9pt, fill: luma(60))

// A long name or address must wrap, not run off the page.
#let wrapping(words) = words.replace(regex("[!-~]{28,}"), long => long.text.clusters().chunks(7).map(array.join).join("\u{200b}"))
#let boxed(colour, body) = block(
  width: 100%, inset: 8pt, fill: colour.lighten(90%), stroke: (left: 2.5pt + colour), body,
)
#let mono(size, words) = text(font: "DejaVu Sans Mono", size: size, words)
#let looks = (
  plain: words => par(wrapping(words)),
  answer: words => boxed(accent, strong(wrapping(words))),
  note: words => boxed(rgb("#e69f00"), text(9.5pt, wrapping(words))),
  small: words => par(text(9pt, fill: luma(70), wrapping(words))),
  hash: words => par(mono(9pt, words)),
)

#text(20pt, weight: "bold", wrapping(report.title))

#for part in report.blocks {
  if part.kind == "heading" {
    heading(level: part.level, wrapping(part.text))
  } else if part.kind == "text" {
    looks.at(part.look)(part.text)
  } else if part.kind == "figure" {
    figure(image(bytes(part.svg), format: "svg", width: 100%, alt: part.text), caption: wrapping(part.text))
  } else {
    set text(9pt)
    table(
      columns: part.widths.map(width => width * 1fr),
      stroke: (x: none, top: none, bottom: 0.4pt + luma(200)),
      inset: 4pt,
      table.header(..part.header.map(strong)),
      ..part.rows.map(row => row.enumerate().map(((at, cell)) => {
        if at == part.hashes { mono(6.3pt, cell) } else { wrapping(cell) }
      })).flatten(),
    )
  }
}
