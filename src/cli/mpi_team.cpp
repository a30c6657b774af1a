#include "cli/mpi_team.h"

#include <mpi.h>

#include <cstdlib>
#include <exception>

#include "core/error.h"

namespace earthrise::cli {
namespace {

class MpiTeam : public Team {
 public:
  MpiTeam() {
    int given = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &given);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  /// A rank that has failed must not wait for those that wait for it. Once it has gone, the launcher ends
  /// them.
  ~MpiTeam() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }
  MpiTeam(const MpiTeam&) = delete;
  MpiTeam& operator=(const MpiTeam&) = delete;

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  [[nodiscard]] std::vector<std::string> gather(const std::string& bytes) override {
    if (!leads()) {
      MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_CHAR, 0, 0, MPI_COMM_WORLD);
      return {};
    }
    std::vector<std::string> all{bytes};
    for (int from = 1; from < size_; ++from) {
      MPI_Status status;
      int count = 0;
      MPI_Probe(from, 0, MPI_COMM_WORLD, &status);
      MPI_Get_count(&status, MPI_CHAR, &count);
      MPI_Recv(all.emplace_back(count, '\0').data(), count, MPI_CHAR, from, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    }
    return all;
  }

  [[nodiscard]] std::string broadcast(const std::string& bytes) override {
    std::string shared = bytes;
    int count = static_cast<int>(shared.size());
    MPI_Bcast(&count, 1, MPI_INT, 0, MPI_COMM_WORLD);
    shared.resize(count);
    MPI_Bcast(shared.data(), count, MPI_CHAR, 0, MPI_COMM_WORLD);
    return shared;
  }

 private:
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

std::unique_ptr<Team> join_team() {
  if (std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr)
    return std::make_unique<MpiTeam>();
  if (const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
      tasks != nullptr && std::string_view(tasks) != "1")
    throw InputError("Slurm started {} tasks that cannot reach each other. Use srun --mpi=pmix, or mpirun.",
                     tasks);
  return std::make_unique<Team>();
}

}  // namespace earthrise::cli
