# Each *_test.js is one test, such as Pages.video. `./dev test` installs Node, Chromium and the npm packages.
file(GLOB scripts CONFIGURE_DEPENDS *_test.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.*)_test\\.js" "Pages.\\1" name ${script})
  string(REPLACE Pages.manual Manual.ShowsWhatItsCommandsPrint name ${name})
  add_test(NAME ${name} COMMAND node ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "REDOUBT=$<TARGET_FILE:redoubt>;REDOUBT_TOY=$<TARGET_FILE:redoubt-toy>")
endforeach()
