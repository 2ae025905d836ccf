# yaml-language-server: $schema=../../../schemas/state.schema.json
load: 4
storm: ja
