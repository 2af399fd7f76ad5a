#include <glm/glm.hpp>

#include "tests/support/checks.hpp"
#include "world/base/files.hpp"
#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {

TEST_CASE("each stock model has three ever cheaper levels of one size, and its collider fits inside it") {
    for (const ObjectKind& kind : stock_catalogue()) {
        CAPTURE(kind.name);
        const Bytes glb = must(read_file(FELLWALK_SOURCE_DIR "/assets/models/" + kind.name + ".glb", max_model_bytes));
        CHECK(stock_file(kind.model) == "models/" + kind.name + ".glb");
        const Model model = must(decode_model(glb));
        REQUIRE(model.levels.size() == 3);

        const Extent finest = extent_of(model.levels.front());
        CHECK(kind.collider.height_m <= finest.high.y + 0.05);
        CHECK(kind.collider.radius_m <= finest.size().x / 2);
        size_t budget = 1'200;
        for (const std::vector<ModelPart>& level : model.levels) {
            CHECK(level.size() == 1);
            CHECK(count_triangles(level) <= budget);
            budget = count_triangles(level) * 2 / 3;
            const Extent extent = extent_of(level);
            CHECK(extent.low.y < -0.3F);
            CHECK(glm::distance(extent.size(), finest.size()) < 0.2F * glm::length(finest.size()));
        }
    }
}

}  // namespace fellwalk
