#import "scene.typ": sheet-page, use-our-font

#let data = json(bytes(sys.inputs.data))
#show: use-our-font.with(data)

#for sheet in data.sheets {
  sheet-page(sheet)
}
