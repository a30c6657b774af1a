find_package(nlohmann_json REQUIRED GLOBAL)
earthrise_layer(runtime PUBLIC er::scene er::link er::record er::products er::render er::trace er::ui er::cluster er::instruments er::script PRIVATE er::display nlohmann_json::nlohmann_json)
