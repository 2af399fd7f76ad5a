// Keeps a thicket for each quadrant in range, and draws them: as meshes near by, and as sprites beyond.
#pragma once

#include <filesystem>
#include <optional>
#include <unordered_map>
#include <vector>

#include "renderer/passes/mesh_pass.hpp"
#include "renderer/select/patch_tree.hpp"

namespace fellwalk {

class ObjectPass {
public:
    static Result<ObjectPass> create(const std::filesystem::path& shader_folder);

    void use(const Scenery& scenery);
    // For a new scenery with the same objects. The old one must still be there.
    void follow(const Scenery& scenery);

    // Before the land, since they hide much of it.
    void draw_meshes(const Selection& selection, const Stage& stage, Silhouettes& silhouettes, ObjectStats& stats);
    // After it, since it hides many of them.
    void draw_sprites(const Stage& stage, ObjectStats& stats) const;

private:
    struct Held {
        Thicket thicket;
        std::optional<TriangleMesh> sprites;
        SamplesVersion version;
        uint64_t checked_revision = 0;
        double hour = 0, grown_s = 0, born_s = 0;
        bool is_wanted = false;
    };
    struct Wanted {
        TileKey patch;
        double distance_m;
        bool is_in_view;
    };

    ObjectPass(MeshPass meshes, Variants sprite_variants)
        : meshes_(std::move(meshes)), variants_(std::move(sprite_variants)) {}
    std::vector<Wanted> list_wanted(const Selection& selection, const Stage& stage) const;
    bool is_stale(Held& held, TileKey patch, const Stage& stage) const;
    void update(const Stage& stage, Silhouettes& silhouettes);
    void add_meshes(const Wanted& wanted, const Thicket& thicket, const Stage& stage);

    MeshPass meshes_;
    Variants variants_;
    Texture strips_;
    Sampler sampler_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_CLAMP_TO_EDGE);
    ObjectRanges ranges_;
    double clock_s_ = 0;
    std::vector<Wanted> wanted_;  // Those in view first, and near before far.
    std::unordered_map<TileKey, Held> thickets_;
};

}  // namespace fellwalk
