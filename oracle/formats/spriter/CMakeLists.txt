find_package(pugixml REQUIRED)

rigproof_library(format_spriter PUBLIC rigproof::run rigproof::explore
  PRIVATE rigproof::runtime rigproof::spriter_inspection pugixml::pugixml)
