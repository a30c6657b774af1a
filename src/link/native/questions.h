#pragma once

#include <functional>

#include "net/native.pb.h"
#include "query/rays.h"

namespace earthrise::link::native {

/// The client's id for an entity, if it has one.
using IdOf = std::function<std::optional<uint32_t>(const world::Entity&)>;

/// Fills in the numbers that answer a cast, or a question of heights or sights. The world must have a local
/// frame. Throws InputError.
void answer(const wire::Request& request, const query::Scene& scene, const IdOf& id_of, wire::Reply& reply);

}  // namespace earthrise::link::native
