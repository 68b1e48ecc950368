# The command, with its Node drivers and the fixtures laid out as in the checkout. The viewer is inside the program.
set(home ${CMAKE_INSTALL_DATADIR}/rigproof)

# Only what the drivers load: Phaser is 33 MB whole.
set(npm_files
  @cocos/dragonbones-js/package.json
  @cocos/dragonbones-js/out/dragonBones.js
  @flyskypie/dragonbones-js/package.json
  @flyskypie/dragonbones-js/LICENSE
  @flyskypie/dragonbones-js/dist/dragonbones-js.js
  @xmldom/xmldom/package.json
  @xmldom/xmldom/LICENSE
  phaser-ce/package.json
  phaser-ce/license.txt
  phaser-ce/build/custom/phaser-minimum.js)

install(CODE "
  if(NOT EXISTS [[${PROJECT_SOURCE_DIR}/node_modules/phaser-ce]])
    message(FATAL_ERROR [[The drivers' npm packages are missing. Run `npm ci` in ${PROJECT_SOURCE_DIR}]])
  endif()" COMPONENT tools)
foreach(file IN LISTS npm_files)
  get_filename_component(folder ${file} DIRECTORY)
  install(FILES node_modules/${file} DESTINATION ${home}/node_modules/${folder} COMPONENT tools)
endforeach()
# This package has its licence only as a comment in its code.
set(licence ${PROJECT_BINARY_DIR}/cocos-dragonbones-js/LICENSE)
install(CODE "
  file(READ [[${PROJECT_SOURCE_DIR}/node_modules/@cocos/dragonbones-js/out/dragonBones.js]] code LIMIT 4000)
  string(REGEX MATCH [[The MIT License[^*]*([*][^/][^*]*)*]] text \"\${code}\")
  string(REPLACE [[ * ]] [[]] text \"\${text}\")
  string(REPLACE [[ *]] [[]] text \"\${text}\")
  file(CONFIGURE OUTPUT [[${licence}]] CONTENT \"\${text}\" @ONLY)" COMPONENT tools)
install(FILES ${licence} DESTINATION ${home}/node_modules/@cocos/dragonbones-js COMPONENT tools)
install(DIRECTORY node_modules/@xmldom/xmldom/lib DESTINATION ${home}/node_modules/@xmldom/xmldom COMPONENT tools
  FILES_MATCHING PATTERN *.js)

file(GLOB drivers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS oracle/formats/*/driver)
foreach(folder oracle/run/node ${drivers})
  install(DIRECTORY ${folder}/ DESTINATION ${home}/${folder} COMPONENT tools)
endforeach()
install(FILES package.json DESTINATION ${home} COMPONENT tools)
install(DIRECTORY fixtures DESTINATION ${home} COMPONENT tools)

install(TARGETS rigproof_installed COMPONENT tools)
add_dependencies(rigproof_installable rigproof rigproof_installed)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT tools)
install(FILES README.md action.yml TYPE DOC COMPONENT tools)
install(DIRECTORY docs examples TYPE DOC COMPONENT tools REGEX "/(node_modules|tests|__pycache__)$" EXCLUDE)
install(DIRECTORY ci/recipes DESTINATION ${CMAKE_INSTALL_DOCDIR}/ci COMPONENT tools)
