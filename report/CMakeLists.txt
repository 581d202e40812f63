# Chart.js 3, which is libjs-chart.js in Debian. Elsewhere, set REDOUBT_CHART_JS to its chart.min.js.
find_file(REDOUBT_CHART_JS chart.min.js PATHS /usr/share /usr/local/share PATH_SUFFIXES javascript/chart.js
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
redoubt_embed(pages ${REDOUBT_CHART_JS})
redoubt_library(report FOLDER ${CMAKE_CURRENT_SOURCE_DIR} PUBLIC redoubt_tools PRIVATE redoubt_pages)
