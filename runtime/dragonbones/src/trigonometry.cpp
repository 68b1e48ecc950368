#include "trigonometry.h"

#include "vector/batches.h"

namespace rigproof::dragonbones {

Point unit_vector(double angle) {
  vector::UnitVectors<1> batch;
  batch.add(angle);
  batch.compute(vector::kernels());
  return batch.take();
}

double direction_of(Point vector) {
  vector::Directions<1> batch;
  batch.add(vector);
  batch.compute(vector::kernels());
  return batch.take();
}

}  // namespace rigproof::dragonbones
